#pragma once

#ifndef BIAS
#define BIAS 0
#endif
