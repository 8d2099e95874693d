"""The exceptions that cross layers."""


class InputError(ValueError):
    """What the user gave cannot be used. The message is one line and names the cause."""


class EvaluationError(ArithmeticError):
    """A term has no enclosure at this point."""


class Undefined(EvaluationError):
    """The term is certainly not a finite real number here: a pole, a logarithm of zero, a negative base."""


class Unresolved(EvaluationError):
    """The balls are too wide to go on, and more precision may help."""


class Unsupported(EvaluationError):
    """No precision will help: an unknown function, or a job past a stated limit. The message names it."""
