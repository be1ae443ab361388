"""Tells the host why a connection to Discord failed, and what to do about it."""

import os
import ssl

_NO_CERTIFICATES = (
    "This Python has no root certificates, so it can't verify Discord: on macOS, run Install Certificates.command "
    "in Python's folder under Applications; on Linux, install ca-certificates; or set SSL_CERT_FILE to a bundle."
)


def explain(error: Exception) -> str:
    """One sentence for an error that was raised before Discord answered."""
    # aiohttp raises its own error from the one that has the reason.
    cause = error.__cause__
    if not isinstance(cause, ssl.SSLCertVerificationError):
        return f"Discord can't be reached, so check this machine's network: {str(error) or 'no answer'}."
    if not _has_root_certificates():
        return _NO_CERTIFICATES
    return (
        f"Discord's certificate can't be verified ({cause.verify_message}): check this machine's clock, "
        "and if a proxy inspects its traffic, set SSL_CERT_FILE to a bundle with that proxy's certificate."
    )


def _has_root_certificates() -> bool:
    # OpenSSL loads a folder's certificates only when they are needed, so the context doesn't list those.
    folder = ssl.get_default_verify_paths().capath
    return bool(ssl.create_default_context().get_ca_certs() or (folder and os.listdir(folder)))
