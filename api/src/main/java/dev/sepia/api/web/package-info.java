/** What every route shares: request parameters, list and error replies, and the OpenAPI description. */
@NullMarked
package dev.sepia.api.web;

import org.jspecify.annotations.NullMarked;
