/** Folders on any file system, checksummed scratch files, and the reading of text. */
@NullMarked
package dev.nimbus.core.storage;

import org.jspecify.annotations.NullMarked;
