/**
 * A tool call from authorisation to outcome, and its audit record. The record is written before the server is called,
 * and completed before the caller hears the result.
 */
@NullMarked
package dev.sepia.gateway.call;

import org.jspecify.annotations.NullMarked;
