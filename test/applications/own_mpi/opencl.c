#include <CL/cl.h>
#include <tutti/variant.h>

int device_opencl(void) {
    cl_device_id own = NULL;
    cl_platform_id platform = NULL;
    cl_device_id all[8] = {NULL};
    clGetCommandQueueInfo(tutti_opencl_queue(), CL_QUEUE_DEVICE, sizeof(cl_device_id), (void*)&own, NULL);
    clGetDeviceInfo(own, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), (void*)&platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 8, all, NULL);
    int place = 0;
    while (place < 8 && all[place] != own) {
        ++place;
    }
    return place;
}
