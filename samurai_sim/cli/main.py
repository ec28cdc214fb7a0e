"""The entry point. It turns every error into a message and an exit status."""

import re
import sys
import warnings
from collections.abc import Sequence
from typing import Any

import click

from samurai_sim.cli import files, lab, options, rulings
from samurai_sim.words import spelling
from samurai_sim.words.errors import SamuraiError, ScenarioError, known_language
from samurai_sim.words.reasons import Reason, overriding, printable, say

BAD_INPUT, INTERRUPTED = 2, 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.commands:
            raise ScenarioError(spelling.unknown("command", cmd_name, self.commands))
        return self.commands[cmd_name]


@click.group(
    "samurai-sim",
    cls=_Commands,
    commands=[
        *(rulings.shoot, rulings.draw, files.check, files.examples, files.new, files.rules, rulings.odds),
        *(rulings.move, rulings.play, lab.threat, lab.sweep, lab.compare, lab.hunt, files.edit),
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="samurai-sim")
@options.lang
@click.pass_context
def commands(context: click.Context) -> None:
    """Who may shoot whom, and why. SCENARIO is a file, or the name of a built-in example."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # for a console that cannot print a name
    warnings.showwarning = _show_warning
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    lang = "en"
    try:
        lang = _language(arguments)
        with overriding(lang):
            return commands.main(_with_points_split(arguments), "samurai-sim", standalone_mode=False) or 0
    except click.Abort:
        return INTERRUPTED
    except click.UsageError as error:
        failure: SamuraiError = ScenarioError(*_misuse(error))
    except SamuraiError as error:
        failure = error
    click.echo(failure.explain(lang=lang), err=True)
    return BAD_INPUT


def _language(arguments: Sequence[str]) -> str:
    """Read `--lang` before anything else, so that even a mistyped command is answered in that language."""
    found = re.findall(r"(?:^|\0)--lang[=\0]([^\0]*)", "\0".join(arguments))
    return known_language(found[-1] if found else "en")


def _with_points_split(arguments: Sequence[str]) -> list[str]:
    """Take `--to 4,9` as `--to 4 9`. With a number after it, as in `--to 4,5 9`, the comma is a decimal one."""
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--to=") else [word])]
    for index, word in enumerate(words[:-1]):
        parts = words[index + 1].split(";" if ";" in words[index + 1] else ",")
        if word == "--to" and len(parts) == 2 and not re.match(r"-?[\d.]", "".join(words[index + 2 : index + 3])):
            return [*words[: index + 1], *parts, *words[index + 2 :]]
    return words


def _misuse(error: click.UsageError) -> tuple[Reason, Reason]:
    context = error.ctx
    if isinstance(error, click.NoSuchOption) and error.option_name[1:2].isdigit():
        why = Reason("usage.negative")
    elif isinstance(error, click.NoSuchOption) and context:
        flags = [flag for parameter in context.command.get_params(context) for flag in parameter.opts if flag[0] == "-"]
        why = spelling.unknown("flag", error.option_name, flags)
    elif isinstance(error, click.MissingParameter) and error.param:
        is_flag = isinstance(error.param, click.Option)
        why = Reason("usage.missing", name=error.param.opts[0] if is_flag else error.param.human_readable_name)
    elif isinstance(error, click.BadOptionUsage):
        why = Reason("usage.bad_values", name=error.option_name)
    else:
        why = Reason("usage.extra", given=error.message.partition("(")[2].removesuffix(")") or error.message)
    return why, Reason("usage.see_help", command=context.command_path if context else "samurai-sim")


def _show_warning(message: Any, *details: Any, **more: Any) -> None:
    click.echo(say("form.named", name=say("severity.warning"), why=printable(str(message))), err=True)
