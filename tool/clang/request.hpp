// What tutti asks of tutti-clang, as the latter reads it. inspect/exchange.hpp describes the exchange.
#pragma once

#include <llvm/Support/JSON.h>

#include <map>
#include <string>
#include <vector>

#include "clang/misuse.hpp"

namespace tutti::tool::request {

struct Parameter {
    std::string name;
    std::string declaration;
    Promise promise;
};

struct Function {
    std::string name;
    std::string returns;
    std::vector<std::string> template_types;
    std::vector<Parameter> parameters;
    std::vector<Parameter> members;
    bool checks_body = false;
    bool checks_calls = false;
};

struct InterfaceParameter {
    bool is_operand = false;
    bool is_written = false;
    bool has_extent = false;
    bool can_be_counted = false;     ///< in a caller's scope, from its arguments
    bool is_risky_to_count = false;  ///< that reads an operand, or divides
    std::vector<std::int64_t> size_depends_on;
};

struct Interface {
    std::string name;
    std::string file;  ///< that declares it, if one does
    std::uint64_t offset = 0;
    std::vector<InterfaceParameter> parameters;
};

struct Unit {
    std::string source;
    std::vector<std::string> arguments;

    // For signatures.
    std::string text;  ///< in place of the source's own, unless it is empty
    std::vector<std::string> own_files;
    std::string prelude;
    std::vector<Function> functions;

    // For regions.
    std::vector<Interface> interfaces;
};

struct Request {
    std::string job;
    std::map<std::string, std::string> headers;
    std::vector<Unit> units;
};

// llvm::json finds these by their name.
// NOLINTBEGIN(readability-identifier-naming)
inline bool fromJSON(const llvm::json::Value& value, Parameter& parameter, llvm::json::Path path) {
    llvm::json::ObjectMapper mapper(value, path);
    Promise& promise = parameter.promise;
    return mapper && mapper.map("name", parameter.name) && mapper.map("declaration", parameter.declaration) &&
           mapper.map("is_operand", promise.is_operand) && mapper.map("is_read_only", promise.is_read_only) &&
           mapper.map("is_single", promise.is_single) && mapper.map("is_free", promise.is_free) &&
           mapper.mapOptional("owner", promise.owner) && mapper.mapOptional("path", promise.path);
}

inline bool fromJSON(const llvm::json::Value& value, Function& function, llvm::json::Path path) {
    llvm::json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("name", function.name) && mapper.map("returns", function.returns) &&
           mapper.map("template_types", function.template_types) &&
           mapper.map("parameters", function.parameters) && mapper.map("members", function.members) &&
           mapper.map("checks_body", function.checks_body) &&
           mapper.map("checks_calls", function.checks_calls);
}

inline bool fromJSON(const llvm::json::Value& value, InterfaceParameter& parameter, llvm::json::Path path) {
    llvm::json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("is_operand", parameter.is_operand) &&
           mapper.map("is_written", parameter.is_written) && mapper.map("has_extent", parameter.has_extent) &&
           mapper.map("can_be_counted", parameter.can_be_counted) &&
           mapper.map("is_risky_to_count", parameter.is_risky_to_count) &&
           mapper.map("size_depends_on", parameter.size_depends_on);
}

inline bool fromJSON(const llvm::json::Value& value, Interface& interface, llvm::json::Path path) {
    llvm::json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("name", interface.name) && mapper.map("file", interface.file) &&
           mapper.map("offset", interface.offset) && mapper.map("parameters", interface.parameters);
}

inline bool fromJSON(const llvm::json::Value& value, Unit& unit, llvm::json::Path path) {
    llvm::json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("source", unit.source) && mapper.map("arguments", unit.arguments) &&
           mapper.mapOptional("text", unit.text) && mapper.mapOptional("own_files", unit.own_files) &&
           mapper.mapOptional("prelude", unit.prelude) && mapper.mapOptional("functions", unit.functions) &&
           mapper.mapOptional("interfaces", unit.interfaces);
}

inline bool fromJSON(const llvm::json::Value& value, Request& request, llvm::json::Path path) {
    llvm::json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("job", request.job) && mapper.map("headers", request.headers) &&
           mapper.map("units", request.units);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace tutti::tool::request
