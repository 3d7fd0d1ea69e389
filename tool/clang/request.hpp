// What tutti asks of tutti-clang, as the latter reads it. clang/signatures.hpp describes the exchange.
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
    bool checks_body = false;
};

struct Unit {
    std::string source;
    std::vector<std::string> own_files;
    std::vector<std::string> arguments;
    std::string prelude;
    std::vector<Function> functions;
};

struct Request {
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
           mapper.map("is_single", promise.is_single) && mapper.map("is_free", promise.is_free);
}

inline bool fromJSON(const llvm::json::Value& value, Function& function, llvm::json::Path path) {
    llvm::json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("name", function.name) && mapper.map("returns", function.returns) &&
           mapper.map("template_types", function.template_types) &&
           mapper.map("parameters", function.parameters) && mapper.map("checks_body", function.checks_body);
}

inline bool fromJSON(const llvm::json::Value& value, Unit& unit, llvm::json::Path path) {
    llvm::json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("source", unit.source) && mapper.map("own_files", unit.own_files) &&
           mapper.map("arguments", unit.arguments) && mapper.map("prelude", unit.prelude) &&
           mapper.map("functions", unit.functions);
}

inline bool fromJSON(const llvm::json::Value& value, Request& request, llvm::json::Path path) {
    llvm::json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("headers", request.headers) && mapper.map("units", request.units);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace tutti::tool::request
