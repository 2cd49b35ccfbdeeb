"""Values that name a model's layers on the command line."""


def layer_list(text: str) -> list[int]:
    return [int(part) for part in text.split(",")]
