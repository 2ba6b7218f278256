"""The Python half of wayfare-script: it calls a rule's functions, a batch at a time.

It starts anew for every run of the command, so it imports slow modules such as `typing`,
`inspect` and `traceback`, and those of its own that few rules use, only where they are needed.
"""
