"""Closed forms of sums, products, integrals and derivatives. A device proposes a certificate, and then checks it."""
