"""Reads the body of a request to a service, up to a limit."""

from fastapi import Request


class TooLarge(Exception):
    pass


async def read_body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise TooLarge(f"The request is over the limit of {limit:,} bytes.")
    return bytes(body)
