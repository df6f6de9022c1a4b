@param String text
<div class="copy"><code>${text}</code><button type="button" class="plain small" data-copy>Copy</button></div>
