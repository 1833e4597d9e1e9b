/** Internal: folders of files, local or on a Hadoop file system. */
@NullMarked
package dev.nimbus.storage;

import org.jspecify.annotations.NullMarked;
