"""C++ calls the C functions as they are, and so needs only a type for each handle."""

from .interface import NOTICE, Interface, camel


def handles(interface: Interface) -> str:
    aliases = "".join(
        f"using {camel(name)} = std::unique_ptr<giloop_{name}, Deleter<giloop_{name}_free>>;\n"
        for name in sorted(["options", *interface.handles])
    )
    return f"""// {NOTICE}
#pragma once

#include <giloop/giloop.h>

#include <memory>

namespace giloop
{{

template <auto Free> struct Deleter {{
    template <class T> static void operator()(T *handle) noexcept
    {{
        Free(handle);
    }}
}};

{aliases}
}} // namespace giloop
"""
