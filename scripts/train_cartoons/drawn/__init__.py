"""Program-drawn cartoons with exact labels, each by a different imaginary hand."""
