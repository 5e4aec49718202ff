// Pictures with less in them, for a slow link.
#pragma once

#include "protocol/messages.h"

namespace raystack::remote {

/// Keeps five bits of each mantissa, so a value moves by 1.6% at most. What is not finite stays as it is.
Color rounded(Color colour);

/// Rounded, and not yet finished. With a divisor above 1 it is a preview, of the means of that many pixels a
/// side.
protocol::Frame thinned(protocol::Frame frame, int divisor);

/// Every so many pixels a side.
protocol::Sighted thinned(protocol::Sighted sighted, int divisor);

} // namespace raystack::remote
