// CodeMirror is fetched only when a studio is exported, so its types are not here to check against.
declare module "@codemirror/*";
declare module "@lezer/*";
