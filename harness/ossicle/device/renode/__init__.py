"""The `renode` target. The C# files here are the extension that runs inside Renode."""
