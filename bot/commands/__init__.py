"""Discord in: slash commands, buttons, forms and the clock.

The client picks up every command, `@route`, `@chore` and `@listener` at the top level of a
module here, so a new one needs no registration.
"""
