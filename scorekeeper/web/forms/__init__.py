"""WTForms forms. They turn what was typed into values, and keep it when it is refused."""
