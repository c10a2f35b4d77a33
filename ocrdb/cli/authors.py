"""The command that tags titles and authors."""
