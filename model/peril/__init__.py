"""The rules of the Peril System."""
