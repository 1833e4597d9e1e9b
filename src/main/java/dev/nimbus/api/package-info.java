/** The Java API for running jobs and reading tables. It stays compatible in every later release. */
@NullMarked
package dev.nimbus.api;

import org.jspecify.annotations.NullMarked;
