"""Printed sheets and charts: values in; HTML, PDF or SVG out."""
