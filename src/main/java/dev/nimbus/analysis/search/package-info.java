/** Works out single positions in memory, with no job. */
@NullMarked
package dev.nimbus.analysis.search;

import org.jspecify.annotations.NullMarked;
