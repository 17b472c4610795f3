def pytest_terminal_summary(terminalreporter):
    """List the skips as the other tests do, for scripts/check."""
    for reason in {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}:
        terminalreporter.write_line(f"SKIP: {reason.removeprefix('Skipped: ')}")
