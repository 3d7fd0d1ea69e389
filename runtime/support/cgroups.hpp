// The limits that a container or a batch system has set. `root` stands for the file system's.
#pragma once

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

namespace tutti::runtime {

/// Of this process's group and those above it, whose limits bind too, in both versions of cgroups. Each ends
/// in a slash. Some may not exist, since a container may see its own group as the top one.
inline std::vector<std::string> cgroup_folders(const std::string& root, const std::string& controller) {
    std::vector<std::string> folders;
    std::ifstream groups(root + "/proc/self/cgroup");
    for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                                 std::getline(groups, controllers, ':') &&
                                                 std::getline(groups, group);) {
        if (!controllers.empty() &&
            (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) {
            continue;
        }
        const std::string mount = root + "/sys/fs/cgroup" + (controllers.empty() ? "" : '/' + controller);
        for (group += '/'; group.find('/') != std::string::npos;) {
            group.erase(group.rfind('/'));
            folders.push_back(mount + group + '/');
        }
    }
    return folders;
}

/// How many processors' worth of time the process may use; infinite if there is no quota.
inline double processor_quota(const std::string& root) {
    double processors = std::numeric_limits<double>::infinity();
    for (const std::string& folder : cgroup_folders(root, "cpu")) {
        double quota = 0;
        double period = 0;
        if (!(std::ifstream(folder + "cpu.max") >> quota >> period)) {
            std::ifstream(folder + "cpu.cfs_quota_us") >> quota;
            std::ifstream(folder + "cpu.cfs_period_us") >> period;
        }
        if (quota > 0 && period > 0) {
            processors = std::min(processors, quota / period);
        }
    }
    return processors;
}

}  // namespace tutti::runtime
