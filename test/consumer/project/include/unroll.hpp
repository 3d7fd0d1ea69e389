#pragma once
constexpr int chunk = 64;
