/* Everything that a program may use, as far as its language allows. Generated headers include this. */
#ifndef TUTTI_TUTTI_H
#define TUTTI_TUTTI_H

#include "tutti/glue.h"
#include "tutti/platform.h"
#include "tutti/region.h"
#include "tutti/runtime.h"
#include "tutti/variant.h"

#ifdef __cplusplus
#include "tutti/operand.hpp"
#if __cplusplus >= 201703L
#include "tutti/csr_matrix.hpp"
#include "tutti/matrix.hpp"
#include "tutti/scalar.hpp"
#include "tutti/vector.hpp"
#endif
#endif

#endif
