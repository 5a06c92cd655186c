"""A store that 86e78ae wrote on two test phones, and what that version gave out. None of it ever changes."""
