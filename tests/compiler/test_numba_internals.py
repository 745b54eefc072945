"""What the back end assumes about Numba's private names. Run these first with a new Numba."""

import ctypes
import re
from pathlib import Path

import numba
import pytest
from llvmlite import binding
from numba import int64
from numba.extending import intrinsic

from antsim.compiler.backend import numba_internals as internals
from antsim.compiler.backend.intrinsics import never_inline


def halve(number):
    if number % 2:
        raise ArithmeticError
    return number // 2


def inlined_halve():
    return internals.InlinedFunction(lambda: (halve, int64(int64)), force=True)


def test_a_cache_is_asked_once_for_each_signature():
    function, asked = internals.jit(halve), []
    internals.set_cache(function, lambda one: (asked.append(one), one.run())[1])
    assert [function(number) for number in (4, 6, 8.0)] == [2, 3, 4]
    assert [one.types for one in asked] == [((int64,), None), ((numba.float64,), None)]
    assert asked[0].processor == asked[1].processor


def test_code_that_was_turned_into_bytes_runs_again():
    def by_way_of_bytes(compilation):
        asked.append(compilation)
        return compilation.from_bytes(internals.to_bytes(compilation.run()))

    asked = []
    function, callback = internals.jit(halve), internals.c_callback(halve, int64(int64))
    for one in function, callback:
        internals.set_cache(one, by_way_of_bytes)
    callback.compile()
    assert (function(4), callback.ctypes(6), len(asked)) == (2, 3, 2)


def test_code_that_holds_an_address_is_not_turned_into_bytes():
    foreign = ctypes.CFUNCTYPE(ctypes.c_int64)(lambda: 1)
    function = internals.jit(lambda: foreign())
    function.compile(())
    assert internals.to_bytes(*function.overloads.values()) is None


def test_compiling_for_new_arguments_can_be_redirected():
    function, calls = internals.jit(halve), []
    internals.compile_through(lambda run, *args: (calls.append(args), run(*args))[1], function)
    assert (function(4), function(6), calls) == (2, 3, [(4,)])


def test_machine_code_gives_a_status_and_writes_its_result():
    function, result, exception = internals.jit(halve), ctypes.c_int64(), ctypes.c_int64()
    function.compile(int64(int64))
    shape = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)
    call = shape(internals.address_of(function))
    pointers = ctypes.byref(result), ctypes.byref(exception)
    assert (call(*pointers, 8), result.value) == (0, 4)
    assert call(*pointers, 7) != 0


def test_machine_code_outlives_the_module_that_it_was_made_from():
    function = internals.jit(halve)
    call = function.compile(int64(int64))
    internals.keep_only_machine_code(function)
    assert (internals.jit(lambda: 1)(), call(8)) == (1, 4)


def test_translated_code_has_no_reference_counting():
    with pytest.raises(Exception, match="NRT"):
        internals.jit(lambda: len([1]))()


def test_an_intrinsic_can_raise():
    def generate(context, builder, signature, arguments):
        with builder.if_then(arguments[0]):
            internals.emit_raise(context, builder, ArithmeticError)
        return context.get_dummy_value()

    raise_if = intrinsic(lambda _, test: (numba.none(numba.boolean), generate))
    function = internals.jit(lambda test: raise_if(test))
    function(False)
    with pytest.raises(ArithmeticError):
        function(True)


def test_an_inlined_function_compiles_with_its_caller_and_raises_through_it():
    inlined = inlined_halve()
    caller = internals.jit(lambda number: inlined(number) + 1)
    assert "compiled" not in vars(inlined)
    assert caller(4) == 3
    with pytest.raises(ArithmeticError):
        caller(5)


def test_an_inlined_function_has_no_machine_code_of_its_own():
    inlined = inlined_halve()
    assert internals.jit(lambda number: inlined(number))(4) == 2
    compiled = inlined.compiled
    assert not compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)


def test_a_linked_function_that_stays_apart_is_private_to_its_caller():
    def apart(x):
        never_inline(0)
        return 3 * x

    inner = internals.InlinedFunction(lambda: (apart, int64(int64)), force=False)
    outer = internals.jit(lambda x: inner(x) + 1)
    assert outer(2) == 7
    [code] = outer.inspect_llvm().values()
    assert any("define internal" in line and "apart" in line for line in code.splitlines())


def test_an_inlined_function_keeps_no_copy_of_those_that_it_calls():
    def inlined(function):
        return internals.InlinedFunction(lambda: (function, int64(int64)), force=True)

    shared = inlined_halve()
    left, right = inlined(lambda x: shared(x) + 1), inlined(lambda x: left(x) * shared(x))
    both = inlined(lambda x: shared(x) + left(x) + right(x))
    assert internals.jit(lambda x: both(x))(6) == 3 + 4 + 12
    kept = binding.parse_bitcode(both.compiled.library.later.bitcode)
    assert sum(not function.is_declaration for function in kept.functions) == 1


def test_the_exception_of_an_inlined_function_can_be_swallowed():
    inlined = inlined_halve()

    def generate(context, builder, signature, arguments):
        has_returned, value = inlined.emit_try_call(context, builder, list(arguments))
        return builder.select(has_returned, value, value.type(-1))

    attempt = intrinsic(lambda _, number: (int64(int64), generate))
    function = internals.jit(lambda number: attempt(number))
    assert (function(4), function(5)) == (2, -1)


def test_the_rest_of_the_back_end_keeps_to_the_interface_for_extensions():
    private = re.compile(r"numba\.core(?! import cgutils\n)|\b_nrt\b|fndesc|call_conv|\w\._[a-z]")
    adapter = Path(internals.__file__)
    others = set(adapter.parent.glob("*.py")) - {adapter}
    assert not [path.name for path in others if private.search(path.read_text("utf-8"))]
