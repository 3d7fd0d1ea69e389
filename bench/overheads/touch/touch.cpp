void touch_cpu(int /*n*/, double* /*x*/) {}

void touch_opencl(int /*n*/, double* /*x*/) {}
