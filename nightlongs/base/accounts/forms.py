"""The forms for accounts, signing in and the host's pages."""

from django import forms

from nightlongs.base.web.forms import TextField
from rules.words import NAME_LENGTH, folded

_CHOOSE_MERGE = "Choose what happens to the seats and characters on this browser."


class UsernameField(TextField):
    """A username in the folded form in which it is stored, so that letter case and spacing do not matter."""

    def to_python(self, value: str | None) -> str:
        return folded(value or "")


class SignInUsernameField(UsernameField):
    """A username that is cut short before it is folded. Anyone may send one, and a wrong guess is stored."""

    def to_python(self, value: str | None) -> str:
        return super().to_python((value or "")[: 4 * NAME_LENGTH])


class SignInForm(forms.Form):
    username = SignInUsernameField()
    password = TextField()


class MergeForm(forms.Form):
    """Asks a guest who is signing in whether their seats and characters should move to the account."""

    merge = forms.TypedChoiceField(
        choices=[("yes", "yes"), ("no", "no")],
        coerce=lambda answer: answer == "yes",
        error_messages={"required": _CHOOSE_MERGE, "invalid_choice": _CHOOSE_MERGE},
    )


class AccountForm(forms.Form):
    username = UsernameField()
    password = TextField()


class CurrentPasswordForm(forms.Form):
    old = TextField()


class NewPasswordForm(forms.Form):
    password = TextField()


class ResetLinkForm(forms.Form):
    """Names the account for which the host wants a link to choose a new password."""

    username = UsernameField()


class GmInviteForm(forms.Form):
    name = TextField()
