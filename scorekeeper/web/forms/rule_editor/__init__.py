"""The form of the rules editor: its kinds of field, its sections, its buttons and its trial round."""
