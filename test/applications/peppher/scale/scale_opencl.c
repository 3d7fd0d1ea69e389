#include <starpu.h>
#include <starpu_opencl.h>

typedef float real;

extern struct starpu_opencl_program scale_program;
extern cl_kernel scale_kernel;
extern cl_command_queue scale_queue;

void scale_opencl(real* values, unsigned size, real factor, int* marks) {
    cl_mem values_buffer = (cl_mem)values;
    cl_mem marks_buffer = (cl_mem)marks;
    clSetKernelArg(scale_kernel, 0, sizeof values_buffer, &values_buffer);
    clSetKernelArg(scale_kernel, 1, sizeof factor, &factor);
    clSetKernelArg(scale_kernel, 2, sizeof marks_buffer, &marks_buffer);
    const size_t items = size;
    const cl_int status =
        clEnqueueNDRangeKernel(scale_queue, scale_kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
    if (status != CL_SUCCESS) {
        STARPU_OPENCL_REPORT_ERROR(status);
    }
}
