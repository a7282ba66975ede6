await import(process.argv.includes("--http") ? "../dist/mcp-http.js" : "../dist/mcp-stdio.js");
