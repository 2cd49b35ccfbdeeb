"""The engine, a model and a fixed keyword list as C sources. See docs/porting.md."""

from ossicle.export.sources import export_sources

__all__ = ["export_sources"]
