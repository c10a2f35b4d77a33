"""What a reviewer sees and does: lists, marked page images, decisions with undo, and the SQL console."""
