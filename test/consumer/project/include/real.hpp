#pragma once
using Real = REAL;
