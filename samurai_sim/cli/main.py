"""The entry point. It turns every error into a message and an exit status."""

import re
import sys
import warnings
from collections.abc import Sequence
from importlib import metadata
from typing import Any

import click

from samurai_sim.cli import figures, files, game, lab, maps, options, rulings, streams, studio
from samurai_sim.cli.help import Worded, placeholders, prints
from samurai_sim.model.lengths import unit_of
from samurai_sim.words import spelling
from samurai_sim.words.errors import SamuraiError, ScenarioError, known_language
from samurai_sim.words.reasons import Reason, overriding, printable, say

BAD_INPUT, INTERRUPTED = 2, 130

_MODULES = (studio, rulings, files, game, figures, lab, maps)
_GROUPS = {
    group: [command for module in _MODULES for command in module.COMMANDS.get(group, ())]
    for group in ("every_day", "rule", "try", "weigh", "files")
}
"""The commands, by what a designer wants to do."""

_SEVERAL = {"--to": 2, "--frame": 4, "--measure": 2}
_TAKE_LENGTHS = ("--to", "--frame", "--width", "--spacing", "--set", "--variant")


class _Commands(Worded, click.Group):
    groups = _GROUPS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if (name := spelling.match(cmd_name, self.commands)) is None:
            raise ScenarioError(spelling.unknown("command", cmd_name, self.commands))
        return self.commands[name]


def _version(context: click.Context) -> str:
    return f"samurai-sim, version {metadata.version('samurai-sim')}"


@click.group(
    "samurai-sim",
    cls=_Commands,
    commands=[command for group in _GROUPS.values() for command in group],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.option("--version", is_flag=True, is_eager=True, expose_value=False, callback=prints(_version))
@options.lang
@click.pass_context
def commands(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        streams.echo(context.get_help())


def main() -> None:
    streams.forgive_encodings()
    warnings.showwarning = _show_warning
    status = run(sys.argv[1:])
    streams.drop_unwritten()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    lang = "en"
    try:
        lang = _language(arguments)
        with overriding(lang):
            return commands.main(_tidied(arguments), "samurai-sim", standalone_mode=False) or 0
    except click.Abort:
        return INTERRUPTED
    except click.UsageError as error:
        with overriding(lang):
            failure: SamuraiError = ScenarioError(_misuse(error), _where_help_is(arguments))
    except SamuraiError as error:
        failure = error
    streams.aside(failure.explain(lang=lang))
    return BAD_INPUT


def _language(arguments: Sequence[str]) -> str:
    """Read `--lang` before anything else, so that even a mistyped command is answered in that language."""
    found = re.findall(r"(?:^|\0)--lang[=\0]([^\0]*)", "\0".join(arguments))
    return known_language(found[-1] if found else "en")


def _misuse(error: click.UsageError) -> Reason:
    context = error.ctx
    if isinstance(error, click.NoSuchOption) and error.option_name[1:2].isdigit():
        why = Reason("usage.negative")
    elif isinstance(error, click.NoSuchOption) and context:
        flags = [flag for parameter in context.command.get_params(context) for flag in parameter.opts if flag[0] == "-"]
        why = spelling.unknown("flag", error.option_name, flags)
    elif isinstance(error, click.MissingParameter) and error.param:
        is_flag = isinstance(error.param, click.Option)
        name = error.param.opts[0] if is_flag else placeholders(error.param.human_readable_name)
        why = Reason("usage.missing", name=name)
    elif isinstance(error, click.BadOptionUsage):
        why = Reason("usage.bad_values", name=error.option_name)
    else:
        why = Reason("usage.extra", given=error.message.partition("(")[2].removesuffix(")") or error.message)
    return why


def _where_help_is(arguments: Sequence[str]) -> Reason:
    named = [word for word in arguments if word in commands.commands]
    return Reason("usage.see_help", command=" ".join(["samurai-sim", *named[:1]]))


def _show_warning(message: Any, *details: Any, **more: Any) -> None:
    streams.aside(say("form.named", name=say("severity.warning"), why=printable(str(message))))


def _tidied(arguments: Sequence[str]) -> list[str]:
    words: list[str] = []
    for word in arguments:
        flag, equals, value = word.partition("=")
        words += [flag, value] if equals and flag in (*_SEVERAL, *_TAKE_LENGTHS) else [word]
    return _with_lists_split(_with_units_joined(words))


def _with_units_joined(words: list[str]) -> list[str]:
    """Take `--width 8 cm` as `--width "8 cm"`."""
    joined: list[str] = []
    flag, values = "", 0
    for word in words:
        is_unit = unit_of(word) or word.upper() == "UD"
        if is_unit and flag in _TAKE_LENGTHS and 0 < values <= _SEVERAL.get(flag, 1) and joined[-1][-1:].isdigit():
            joined[-1] += f" {word}"
            continue
        flag, values = (word, 0) if word.startswith("--") else (flag, values + 1)
        joined.append(word)
    return joined


def _with_lists_split(words: list[str]) -> list[str]:
    """Take `--to 4,9` as `--to 4 9`. With another value after it, as in `--to 4,5 9`, it is left whole."""
    split: list[str] = []
    for flag, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        parts = word.split(";" if ";" in word else ",")
        another = re.match(r"[^-]|-[\d.]" if flag == "--measure" else r"-?[\d.]", after)
        split += parts if len(parts) == _SEVERAL.get(flag) and not another else [word]
    return split
