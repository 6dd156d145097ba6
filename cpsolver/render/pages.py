"""Filling the templates of web pages. Whatever goes into one is escaped."""

from cpsolver.formats.outputs import MARK


def filled(template: str, **parts: object) -> str:
    import jinja2  # an answer in the terminal need not wait for it

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("cpsolver.render", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template(template).render(mark=MARK, **parts)
