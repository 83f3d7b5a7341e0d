"""CodePtr, a recurrent summariser that the shipped one is compared with."""
