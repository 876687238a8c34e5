"""Short cuts in the Python that Jinja makes of a template, as every command draws markup."""

from collections.abc import Callable
from functools import partial

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame, MacroRef
from jinja2.runtime import Macro
from jinja2.utils import missing
from markupsafe import Markup, escape

as_markup: Callable[[str], Markup] = partial(str.__new__, Markup)
"""`Markup`, for what is known to be a plain string."""


def escaped(value: object) -> str:
    """The same text as `escape` gives, without the cost of wrapping what needs no change."""
    if type(value) is str:
        if not ("<" in value or ">" in value or "&" in value or '"' in value or "'" in value):
            return value
    elif type(value) is Markup:
        return value
    elif type(value) is int:
        return str(value)
    return escape(value)


def direct(macro: Macro, body: Callable[..., str]) -> Callable[..., str]:
    """Matching arguments to names takes Jinja longer than most macros take to run, and a plain call needs none."""
    if macro.caller or macro.catch_kwargs or macro.catch_varargs:
        return macro
    body.__defaults__ = (missing,) * len(macro.arguments)
    return lambda *given, **named: macro(*given, **named) if named else as_markup(body(*given))


class DirectCode(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import direct, escaped as escape")

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("direct(")
        super().macro_def(macro_ref, frame)
        self.write(", macro)")

    def visit_CondExpr(self, node: nodes.CondExpr, frame: Frame) -> None:
        """With no `else`, Jinja makes an undefined value, which is slow to print as nothing."""
        node.expr2 = node.expr2 or nodes.Const("").set_environment(self.environment)  # type: ignore[assignment]
        super().visit_CondExpr(node, frame)

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """A plain call. Jinja's own first asks whether the function has `pass_context`, which ours must not."""
        self.visit(node.node, frame)
        self.write("(*()")
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")
