#include "base/system.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <system_error>

namespace tutti::tool {
namespace {

struct CloseStream {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

[[noreturn]] void fail(const std::string& action, int code = errno) {
    throw std::system_error(code, std::generic_category(), "cannot " + action);
}

std::string read_all(const Stream& stream, const std::string& name) {
    std::string text;
    std::array<char, 1 << 16> block;
    while (stream && std::feof(stream.get()) == 0 && std::ferror(stream.get()) == 0) {
        text.append(block.data(), std::fread(block.data(), 1, block.size(), stream.get()));
    }
    if (!stream || std::ferror(stream.get()) != 0) {
        fail("read " + name);
    }
    return text;
}

void write_all(const Stream& stream, std::string_view text, const std::string& name) {
    if (!stream || std::fwrite(text.data(), 1, text.size(), stream.get()) != text.size() ||
        std::fflush(stream.get()) != 0) {
        fail("write " + name);
    }
}

std::vector<char*> argument_vector(const Words& command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) {
        arguments.push_back(const_cast<char*>(word.c_str()));
    }
    arguments.push_back(nullptr);
    return arguments;
}

bool run_with(const Words& command, int input, int output, int errors = STDERR_FILENO, int expected = 0) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    pid_t child = 0;
    const int code =
        posix_spawnp(&child, command[0].c_str(), &actions, nullptr, argument_vector(command).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0) {
        fail("run '" + command[0] + "'", code);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == expected;
}

}  // namespace

bool is_generated(std::string_view text) {
    return text.substr(0, text.find('\n')).find(generated_mark) != std::string_view::npos;
}

std::string read_file(const Path& file) {
    const std::string name = "'" + shown(file) + "'";
    return read_all(Stream(std::fopen(file.c_str(), "rb")), name);
}

void replace_file(const Path& file, std::string_view text) {
    const std::string name = "'" + shown(file) + "'";
    const Path draft = file.string() + ".tutti-" + std::to_string(getpid());
    try {
        write_all(Stream(std::fopen(draft.c_str(), "wb")), text, name);
        if (std::filesystem::exists(file)) {
            std::filesystem::permissions(draft, std::filesystem::status(file).permissions());
        }
        std::filesystem::rename(draft, file);
    } catch (const std::system_error&) {
        std::remove(draft.c_str());
        throw;
    }
}

bool create_file(const Path& file, std::string_view text) {
    std::filesystem::create_directories(file.parent_path());
    const Stream stream(std::fopen(file.c_str(), "wbx"));
    if (!stream && errno == EEXIST) {
        return false;
    }
    write_all(stream, text, "'" + shown(file) + "'");
    return true;
}

Path settled(const Path& path) {
    const Path whole = std::filesystem::absolute(path);
    if (std::filesystem::is_directory(whole)) {
        return std::filesystem::canonical(whole);
    }
    return std::filesystem::weakly_canonical(whole.parent_path()) / whole.filename();
}

std::string shown(const Path& path) {
    const Path relative = path.lexically_relative(std::filesystem::current_path());
    return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

Path reached_from(const Path& folder, const Path& path) {
    const auto top = [](const Path& whole) {
        return whole.has_relative_path() ? *whole.relative_path().begin() : Path();
    };
    return top(folder) == top(path) ? path.lexically_relative(folder) : path;
}

std::optional<Path> first_existing(const std::string& name, const std::vector<Path>& folders) {
    for (const Path& folder : folders) {
        if (std::error_code unreachable; std::filesystem::exists(folder / name, unreachable)) {
            return settled(folder / name);
        }
    }
    return std::nullopt;
}

const Path& own_executable() {
    static const Path executable = std::filesystem::read_symlink("/proc/self/exe");
    return executable;
}

Path installed_library() {
    return own_executable().parent_path().parent_path() / "share/tutti/descriptors";
}

std::optional<Path> find_program(const std::string& name) {
    const char* search_path = std::getenv("PATH");
    const std::string folders = replaced(search_path == nullptr ? "" : search_path, ":", "\n");
    for (const std::string_view folder : lines_of(folders)) {
        Path program = name.find('/') == std::string::npos ? Path(folder) / name : Path(name);
        if (access(program.c_str(), X_OK) == 0 && !std::filesystem::is_directory(program)) {
            return program;
        }
    }
    return std::nullopt;
}

bool run_command(const Words& command) {
    return run_with(command, STDIN_FILENO, STDOUT_FILENO);
}

std::optional<std::string> filter_through(const Words& command, std::string_view input, int status) {
    const Stream question(std::tmpfile());
    const Stream answer(std::tmpfile());
    write_all(question, input, "a temporary file");
    if (!answer || std::fseek(question.get(), 0, SEEK_SET) != 0) {
        fail("write a temporary file");
    }
    if (!run_with(command, fileno(question.get()), fileno(answer.get()), STDERR_FILENO, status) ||
        std::fseek(answer.get(), 0, SEEK_SET) != 0) {
        return std::nullopt;
    }
    return read_all(answer, "a temporary file");
}

std::string printed_by(const Words& command) {
    const Stream answer(std::tmpfile());
    if (!answer) {
        fail("write a temporary file");
    }
    run_with(command, STDIN_FILENO, fileno(answer.get()), fileno(answer.get()));
    if (std::fseek(answer.get(), 0, SEEK_SET) != 0) {
        fail("read a temporary file");
    }
    return read_all(answer, "a temporary file");
}

void become(const Words& command) {
    std::fflush(nullptr);
    execv(command[0].c_str(), argument_vector(command).data());
    fail("run '" + command[0] + "'");
}

bool is_program(const Path& file) {
    std::string start(4, ' ');
    return std::filesystem::is_regular_file(file) && std::ifstream(file).read(start.data(), 4) &&
           start == "\177ELF";
}

}  // namespace tutti::tool
