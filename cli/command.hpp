#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace hetsched::cli {

// What a command takes. Only command_line.cpp turns this into a parser, as that library is slow to compile.
class Usage {
 public:
  // May throw InputError; the message gains the argument's name.
  using Taker = std::function<void(const std::string& text)>;

  struct Argument {
    enum class Kind : std::uint8_t { positional, option, flag, after_dashes };
    Kind kind;
    std::string name;        // "WORKLOAD", "--seed"
    std::string value_name;  // "N"
    std::string help;
    Taker take;
    bool is_required = false;
    bool is_repeated = false;
    bool takes_several = false;  // after one mention, as a shell's pattern gives them

    Argument& required() { return is_required = true, *this; }
    Argument& repeated() { return is_repeated = true, *this; }
  };

  // Positionals are required. A vector takes one or more, or lets an option be given many times.
  Argument& positional(std::string name, std::string help, std::string& value);
  Argument& positional(std::string name, std::string help, std::vector<std::string>& values);
  Argument& option(std::string name, std::string value_name, std::string help, std::string& value);
  Argument& option(std::string name, std::string value_name, std::string help, std::vector<std::string>& values);
  Argument& option(std::string name, std::string value_name, std::string help, Taker take);
  Argument& flag(std::string name, std::string help, bool& value);
  Argument& seed(const std::string& help, std::uint64_t& value);
  // All that follows `--`, untouched.
  Argument& after_dashes(std::string name, std::string help, std::vector<std::string>& values);

  std::string name;
  std::string summary;                // one line, for the list of commands
  std::string details;                // for the command's own help, in lines of up to 100 characters
  std::vector<std::string> examples;  // whole command lines
  std::vector<Argument> arguments;
};

class Command {
 public:
  virtual ~Command() = default;
  // Binds the arguments to members.
  virtual void declare(Usage& usage) = 0;
  // Returns the exit status. An InputError exits with 2, and any other exception with 1.
  virtual int run() = 0;
};

// In the order of the help text.
std::vector<std::unique_ptr<Command>> all_commands();

// The whole program. Returns its exit status.
int run_command_line(const std::vector<std::string>& arguments);

// To standard output, at once. Throws RunError if it cannot be written.
void print(std::string_view text);
// To standard error, each once.
void print_warnings(const Warnings& warnings);
void print_error(std::string_view cause);

// 2 for bad input, else 1.
int exit_status_of(const std::exception& error);

}  // namespace hetsched::cli
