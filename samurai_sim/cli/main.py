"""The entry point. It turns every error into a message and an exit status."""

import re
import sys
import warnings
from collections.abc import Sequence
from importlib import metadata
from typing import Any

import click

from samurai_sim.cli import balance, figures, files, lab, maps, options, rulings, streams, studies, studio, typed
from samurai_sim.cli.help import Worded, placeholders, prints
from samurai_sim.words import spelling
from samurai_sim.words.errors import SamuraiError, ScenarioError, known_language
from samurai_sim.words.reasons import Reason, overriding, printable, say

BAD_INPUT, INTERRUPTED = 2, 130

# As a designer meets them: laying out a table, ruling on it, printing, mapping, and questioning the rules.
_ORDER = (
    *("studio", "new", "examples", "shoot", "draw", "check", "rules", "odds", "move", "charge", "play", "figures"),
    *("threat", "firing-map", "dead-ground", "fairness", "sweep", "compare", "study", "hunt", "edit"),
)


class _Commands(Worded, click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if (name := spelling.match(cmd_name, self.commands)) is None:
            raise ScenarioError(spelling.unknown("command", cmd_name, self.commands))
        return self.commands[name]


def _gathered() -> list[click.Command]:
    modules = (balance, figures, files, lab, maps, rulings, studies, studio)
    found = [command for module in modules for command in module.COMMANDS]
    return sorted(found, key=lambda command: _ORDER.index(command.name))


def _version(context: click.Context) -> str:
    return f"samurai-sim, version {metadata.version('samurai-sim')}"


@click.group(
    "samurai-sim",
    cls=_Commands,
    commands=_gathered(),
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
            return commands.main(typed.tidied(arguments), "samurai-sim", standalone_mode=False) or 0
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
