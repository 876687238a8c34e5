"""Maps at the table: their commands, what each side is sent of them, and their pictures."""
