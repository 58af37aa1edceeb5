/** Files on FTP and FTPS servers, through Commons Net. */
@NullMarked
package dev.parquetjdbc.lake.ftp;

import org.jspecify.annotations.NullMarked;
