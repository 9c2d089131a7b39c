// Text that comes from the user's files.
#pragma once

#include <string>

namespace steps {

/// Some editors start a UTF-8 file with a byte order mark, which is no part of its text.
inline void remove_byte_order_mark(std::string& text) {
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.erase(0, 3);
    }
}

}  // namespace steps
