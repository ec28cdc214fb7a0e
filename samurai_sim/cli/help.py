"""`--help`, worded from the words files like everything else that a user reads.

A command's text is `command_help.NAME`, and its first sentence stands for it in the list of commands. A flag's
is `flag_help."COMMAND.FLAG"` or, for one that means the same everywhere, `flag_help.FLAG`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from samurai_sim.cli.streams import echo
from samurai_sim.words.reasons import language, say, templates, term


class Worded(click.Command):
    groups: Mapping[str, Sequence[click.Command]] = {}
    """The commands that it holds, under their headings."""

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.callback = prints(click.Context.get_help)
        return option

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        parameters = self.get_params(ctx)
        arguments = [each.make_metavar(ctx) for each in parameters if isinstance(each, click.Argument)]
        usage = " ".join([*["COMMAND"] * bool(self.groups), *arguments, "[OPTIONS]"])
        formatter.write_usage(ctx.command_path, placeholders(usage), say("help.usage") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(say(f"command_help.{self.name}"))
        widest = max((len(str(command.name)) for group in self.groups.values() for command in group), default=0)
        for heading, group in self.groups.items():
            rows = [(f"{command.name:{widest}}", _first_sentence(str(command.name))) for command in group]
            _section(formatter, f"help.{heading}", rows)
        flags = [each for each in parameters if isinstance(each, click.Option)]
        _section(formatter, "help.options", [(_typed(flag), say(flag_code(self, flag))) for flag in flags])


def flag_code(command: click.Command, flag: click.Option) -> str:
    name = next(typed for typed in flag.opts if typed.startswith("--")).removeprefix("--").replace("-", "_")
    own = f"flag_help.{command.name}.{name}"
    return own if own in templates(language()) else f"flag_help.{name}"


def placeholders(text: str) -> str:
    """Translate the words in capitals that stand for what the user types."""
    return re.sub(r"[A-Z]{2,}", lambda word: term("placeholder", word[0]), text)


def prints(text: Callable[[click.Context], str]) -> Callable[[click.Context, click.Parameter, Any], None]:
    """The callback of a flag that prints a text, and stops there."""

    def callback(context: click.Context, flag: click.Parameter, given: Any) -> None:
        if given and not context.resilient_parsing:
            echo(text(context))
            context.exit()

    return callback


def _typed(flag: click.Option) -> str:
    names = ", ".join(sorted(flag.opts, key=lambda name: name.startswith("--")))
    return names if flag.is_flag else f"{names} {placeholders(flag.metavar or 'VALUE')}"


def _first_sentence(name: str) -> str:
    return re.split(r"(?<=[.?])\s", say(f"command_help.{name}"))[0]


def _section(formatter: click.HelpFormatter, heading: str, rows: list[tuple[str, str]]) -> None:
    if rows:
        formatter.write_paragraph()
        formatter.write(say(heading) + "\n")
        with formatter.indentation():
            formatter.write_dl(rows, col_max=24)
