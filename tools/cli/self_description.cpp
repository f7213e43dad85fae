// The commands that describe the program itself: its man page, and completion for shells.

#include <fmt/format.h>

#include "harness/io/words.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/shared_options.hpp"

namespace lagbench::cli {
namespace {

std::vector<Option> shown_options(const Command& command) {
  std::vector<Option> options = command.options;
  std::erase_if(options, [](const Option& option) { return option.help.empty(); });
  options.push_back({"--help", Option::Takes::kNothing, "", "Print the options and an example"});
  return options;
}

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text)
    result += (special.find(letter) != std::string_view::npos ? "\\" : "") + std::string(1, letter);
  return result;
}

// The leading mark of no width keeps a line from being taken for a request.
std::string roff(std::string_view text) { return "\\&" + escaped(text, "\\-"); }

std::string man_section(const Command& command) {
  const Operands& operands = command.operands;
  const std::string names = operands.name + (operands.is_repeatable ? "..." : "");
  std::string text = fmt::format(".SS {} {}\n{}.\n", command.name, operands.is_required ? names : "[" + names + "]",
                                 roff(command.summary));
  for (const Option& option : shown_options(command))
    text += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(option.name), roff(option.value_name), roff(option.help));
  return text + fmt::format(".PP\nExample:\n.EX\nlagbench {}\n.EE\n", roff(command.example));
}

Verdict print_man_page(const Invocation& /*invocation*/) {
  std::string text = R"(.TH LAGBENCH 1 "" "lagbench )" LAGBENCH_VERSION R"("
.SH NAME
lagbench \- measure what players see when movement code meets a network
.SH SYNOPSIS
.B lagbench
.I COMMAND
[\fIOPTION\fR...] [\fIOPERAND\fR...]
.SH DESCRIPTION
lagbench runs clients, a server and proxies with Unreal-style character movement over a simulated link, and measures
corrections, desync and rubber-banding. A scenario and a seed always give the same result.
.SH COMMANDS
)";
  for (const Command& command : all_commands()) text += man_section(command);
  Console().print(text + R"(.SH EXIT STATUS
0 if all held, 1 if a golden or a condition did not, 2 for bad input or usage, and 3 for a fault in lagbench.
.SH FILES
Under the prefix that it was installed to,
.I share/doc/lagbench
has the manual, and
.I share/lagbench
has the example scenarios and their JSON Schema.
)");
  return Verdict::kHeld;
}

std::string bash_completion(const std::vector<Command>& commands) {
  std::string cases;
  for (const Command& command : commands)
    cases += fmt::format("    {}) words='{}' ;;\n", command.name, fmt::join(names_of(shown_options(command)), " "));
  return fmt::format(R"(_lagbench() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  if ((COMP_CWORD == 1)); then
    words='{} --help --version'
  elif [[ $typed != -* ]]; then
    return
  fi
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -o default -F _lagbench lagbench
)",
                     cases, fmt::join(names_of(commands), " "));
}

std::string zsh_completion(const std::vector<Command>& commands) {
  std::string cases;
  for (const Command& command : commands)
    cases += fmt::format("  {}) compadd -- {} ;;\n", command.name, fmt::join(names_of(shown_options(command)), " "));
  return fmt::format(
      "#compdef lagbench\nif ((CURRENT == 2)); then\n  compadd {}\nelif [[ $PREFIX != -* ]]; then\n  _files\nelse case "
      "$words[2] in\n{}esac fi\n",
      fmt::join(names_of(commands), " "), cases);
}

std::string fish_completion(const std::vector<Command>& commands) {
  std::string text;
  for (const Command& command : commands) {
    text += fmt::format("complete -c lagbench -n __fish_use_subcommand -f -a {} -d '{}'\n", command.name,
                        escaped(command.summary, "\\'"));
    for (const Option& option : shown_options(command)) {
      text += fmt::format("complete -c lagbench -n '__fish_seen_subcommand_from {}' -l {}{} -d '{}'\n", command.name,
                          option.name.substr(2), option.takes == Option::Takes::kNothing ? "" : " -r",
                          escaped(option.help, "\\'"));
    }
  }
  return text;
}

Verdict print_completion(const Invocation& invocation) {
  const std::array writers{bash_completion, zsh_completion, fish_completion};
  Console().print(writers.at(choose("SHELL", invocation.operands.front(), {"bash", "zsh", "fish"}))(all_commands()));
  return Verdict::kHeld;
}

}  // namespace

Command man_command() { return {"man", "Print the man page", "man > lagbench.1", {}, {}, print_man_page}; }

Command completion_command() {
  return {"completion",
          "Print a script that completes commands and options",
          "completion bash > lagbench.bash",
          {"SHELL", "bash, zsh or fish"},
          {},
          print_completion};
}

}  // namespace lagbench::cli
