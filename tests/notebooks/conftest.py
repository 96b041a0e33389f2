"""nbval compares every output's text exactly. Pictures and markup are the browser tests' job."""


def pytest_collectstart(collector):
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html", "text/latex")
        setup = collector.setup

        def start_kernel_without_progress_bars():
            setup()
            collector.kernel.kc.execute_interactive("import os; os.environ['TQDM_DISABLE'] = '1'")

        collector.setup = start_kernel_without_progress_bars
