#pragma once

#define ROW get_global_id(0)
#define COLUMN get_global_id(1)
