// QCustomPlot, as the shared library, and in spite of QT_NO_SIGNALS_SLOTS_KEYWORDS.
#pragma once

#define QCUSTOMPLOT_USE_LIBRARY
#define signals Q_SIGNALS // NOLINT(readability-identifier-naming)
#include <qcustomplot.h>
#undef signals
