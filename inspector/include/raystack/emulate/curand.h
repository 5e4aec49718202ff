// Programs often include this and use nothing from it. cuRAND's host API is not emulated.
#pragma once
