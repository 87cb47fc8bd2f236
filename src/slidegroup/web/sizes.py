def require_modest(name: str) -> None:
    pass
