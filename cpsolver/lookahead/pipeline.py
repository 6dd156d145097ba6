"""Changes to numba's compiler that shorten the first run's wait, and leave the code as fast.

numba would make machine code for each function, and again as part of each of its callers. It would
also compile one afresh for each width of integer, and each constant, that it is given. Here a
subroutine is translated once, and is optimized only as part of the entry points that call it.
"""

# mypy: allow-untyped-calls
from collections.abc import Callable
from typing import Any, TypeVar

from numba.core import codegen, compiler, registry, types
from numba.core.typing.templates import infer_global

Function = TypeVar("Function", bound=Callable[..., Any])


def as_subroutine(function: Function, options: dict[str, Any]) -> Function:
    """Let compiled code call a function. Python still calls it as it stands."""
    options = options | {"nopython": True, "no_cpython_wrapper": True}
    _SUBROUTINES.append(dispatcher := _Subroutine(function, {}, options, _SubroutineCompiler))
    infer_global(function, types.Dispatcher(dispatcher))
    return function


class _Subroutine(registry.CPUDispatcher):
    """Takes every integer as 64 bits, so that one translation serves all callers."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        plain = map(types.unliteral, args)
        widened = (types.int64 if isinstance(each, types.Integer) else each for each in plain)
        return super().get_call_template(tuple(widened), kws)


_SUBROUTINES: list[_Subroutine] = []  # numba itself holds only weak references to them


class _OptimizedOnce(codegen.JITCodeLibrary):
    """An entry point's code. numba's earlier passes are for reference counts, and we have none."""

    def add_linking_library(self, library: Any) -> None:
        """A subroutine holds only its own code, so link in all that it calls as well."""
        callees = library._linking_libraries if isinstance(library, _Unoptimized) else ()
        for each in (library, *callees):
            if each not in self._linking_libraries:
                super().add_linking_library(each)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Unoptimized(_OptimizedOnce):
    """A subroutine's code, for its callers to link in. It never becomes machine code by itself."""

    def finalize(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """numba asks for this only to call `set_env`, which needs machine code."""
        return self

    def set_env(self, name: str, environment: Any) -> None:
        pass


class EntryPointCompiler(compiler.Compiler):
    """numba's usual pipeline, with our own kind of library for the code."""

    library_class: type[_OptimizedOnce] = _OptimizedOnce

    def define_pipelines(self) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), "cpsolver")
        self.state.library.enable_object_caching()
        return super().define_pipelines()


class _SubroutineCompiler(EntryPointCompiler):
    """The same, for code that is only linked in."""

    library_class = _Unoptimized
