@import dev.sepia.api.console.Words
@param java.time.Instant at
<time datetime="${at.toString()}" title="${Words.exact(at)}">${Words.relative(at)}</time>
